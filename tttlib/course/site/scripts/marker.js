// The worker's side of marking. Students' files are only ever in its memory, which ends with it.

const FOLDER = "/handed in";
const PACKAGES = ["charset_normalizer", "et_xmlfile", "jinja2", "latex2mathml", "markupsafe", "mistune", "openpyxl"];
const RARE_ARCHIVE = "rare_stdlib"; // see packages.py; openpyxl needs its xml

let marker;

// `bytesOf` gives a promise of one of the site's files, and `downloadNow` gives the file itself.
export async function prepare(python, { lessons, answers }, { bytesOf, downloadNow }) {
  if (marker) return;
  const packages = [...PACKAGES, RARE_ARCHIVE].map((name) => `python/${name}.zip`);
  const archives = ["marking.zip", ...packages].map(bytesOf);
  for (const archive of await Promise.all(archives)) python.unpackArchive(archive, "zip");
  marker = python.pyimport("tttlib.course.site.marker").Marker(lessons, answers.map(downloadNow));
}

export async function mark(python, { files, ...request }) {
  const { FS } = python;
  try {
    for (const [path, file] of files) {
      const content = await file.arrayBuffer().catch(() => null);
      if (!content) return { refusal: `${file.name} has changed or moved since you chose it. Remove it, and choose it again.` };
      const place = `${FOLDER}/${path}`;
      FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
      FS.writeFile(place, new Uint8Array(content), { canOwn: true });
      FS.utime(place, file.lastModified, file.lastModified);
    }
    const { refusal, results, readings } = JSON.parse(marker.mark(FOLDER, JSON.stringify(request), (news) => postMessage({ news })));
    return { refusal, readings, results: results?.map((name) => [name, FS.readFile(`${FOLDER}/marks/${name}`)]) };
  } finally {
    python.pyimport("shutil").rmtree(FOLDER, true);
  }
}
