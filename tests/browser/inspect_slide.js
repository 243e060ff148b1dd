// The faults of the slide on the screen, measured in the pixels of a 1280×720 window.
// All text counts as text that the class must read. An index or a fraction's part is measured by
// the line that it stands in.
() => {
  const SMALLEST = 17.95;
  const smallest = {};
  const slide = Reveal.getCurrentSlide();
  const faults = new Set();
  const waiting = (element) => element.closest(".fragment:not(.visible), footer");
  const parts = [...slide.querySelectorAll(".frame *")].filter((part) => !waiting(part));
  const footer = slide.querySelector(".frame > footer").getBoundingClientRect();
  const ownText = (element) =>
    [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("").trim();

  function read(words, size, place) {
    if (words.trim() && !(smallest[place]?.size <= size)) smallest[place] = { size, words };
    if ((place !== "words" || slide.querySelector(".ttt-still")) && /\b(click|drag|tap|press)\b/i.test(words)) {
      faults.add(`tells the class to work a still: ${words.slice(0, 40)}`);
    }
  }

  const content = parts.filter((part) => ownText(part) || part.matches("img, svg"));
  if (!content.length) faults.add("is empty");

  for (const part of content) {
    const range = document.createRange();
    range[ownText(part) ? "selectNodeContents" : "selectNode"](part);
    const box = (part.closest("math") ?? range).getBoundingClientRect();
    if (box.width && (box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > footer.top)) {
      faults.add("overflows");
    }
    const aside = slide.querySelector(".aside");
    if (aside && part.closest(".body") && !aside.contains(part)) {
      if (box.right > aside.getBoundingClientRect().left) faults.add("runs into its picture");
    }
    const words = ownText(part);
    if (!words || part.closest("svg") || !box.width) continue;
    const size = parseFloat(getComputedStyle(part.closest("math, sub, sup")?.parentNode ?? part).fontSize);
    read(words, size * part.currentCSSZoom, part.closest(".exhibit, .output") ? "output" : "words");
    if (!part.closest("pre, code") && /\\[a-zA-Z(\[]|\$.*\$|[\^_]\{/.test(words)) {
      faults.add(`shows raw TeX: ${words.slice(0, 40)}`);
    }
    if (part.closest(".output") && /^<.* at 0x|^<Figure|^\w*(Box|interactive)\(/.test(words)) {
      faults.add(`shows a repr: ${words.slice(0, 40)}`);
    }
  }

  // A picture's lettering is measured in a copy that is laid out in the page, at the same width.
  function measure(svg) {
    const scale = (part) => Math.hypot(part.getScreenCTM().c, part.getScreenCTM().d);
    for (const text of svg.querySelectorAll("text")) {
      read(text.textContent, parseFloat(getComputedStyle(text).fontSize) * scale(text), "picture");
    }
    // matplotlib draws a label as outlines, 100 units to the em.
    for (const label of svg.querySelectorAll("g[id^=text_] > g:has(> use)")) {
      const glyph = (use) => use.href.baseVal.split("-").at(-1);
      read(`glyphs ${[...label.querySelectorAll("use")].map(glyph)}`, 100 * scale(label), "plot");
    }
  }
  content.filter((part) => part.matches("svg")).forEach(measure);
  for (const image of content.filter((part) => part.matches("img"))) {
    if (!image.naturalWidth) faults.add("has a broken picture");
    else if (!image.src.startsWith("data:image/svg")) faults.add("has a bitmap, which can't be measured");
    else {
      const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));
      const svg = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml");
      const copy = document.body.appendChild(svg.documentElement);
      const { width, height } = image.getBoundingClientRect();
      copy.style = `position: fixed; width: ${width}px; height: ${height}px`;
      measure(copy);
      copy.remove();
    }
  }
  for (const [place, { size, words }] of Object.entries(smallest)) {
    if (size < SMALLEST) faults.add(`has ${size.toFixed(1)} px text in its ${place}: ${words.slice(0, 30)}`);
  }
  return { heading: slide.querySelector("h1, h2, h3")?.textContent ?? "", faults: [...faults] };
}
