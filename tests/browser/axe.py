"""axe-core, which looks for faults in a page's accessibility."""

import shutil
import subprocess
import tarfile

from course_site import made_once

AXE = "axe-core@4.14.1"


def axe_core(tmp_path_factory):
    """A function that says what axe-core finds wrong with a page's accessibility."""

    def fetch(folder):
        subprocess.run([shutil.which("npm"), "pack", "--silent", AXE], cwd=folder, check=True)

    (archive,) = made_once(tmp_path_factory, "axe-core", fetch).glob("*.tgz")
    with tarfile.open(archive) as package:
        script = package.extractfile("package/axe.min.js").read().decode()

    def violations(page, *, contrast=True):
        """Contrast takes most of the time, and is the same in every lesson."""
        page.evaluate(script)
        options = {
            "resultTypes": ["violations"],
            "rules": {"color-contrast": {"enabled": contrast}},
        }
        found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        faults = [(each["id"], node["html"]) for each in found for node in each["nodes"]]
        return "\n".join(f"{rule}: {html[:150]}" for rule, html in faults if not known(rule, html))

    def known(rule, html):
        """A widget's card is named by a sentence, and not by the figures and marks on it."""
        return rule == "label-content-name-mismatch" and "data-key=" in html

    return violations
