"""What a browser fetches only when it is first imported."""

PACKAGES = ("numpy", "sympy", "mpmath", "openpyxl", "et_xmlfile")  # all that a browser can import
# Large parts of the standard library that no lesson uses. They come together, in one archive.
RARE_MODULES = (
    *("email", "http", "xml", "tarfile", "plistlib", "tomllib", "configparser"),
    *("argparse", "optparse", "doctest", "unittest", "pydoc", "_pyrepl", "modulefinder"),
    *("bdb", "pdb", "pickletools", "pstats", "trace", "_pydatetime", "_pyio"),
)
RARE_ARCHIVE = "rare_stdlib"
ARCHIVE_OF = {name: name for name in PACKAGES} | dict.fromkeys(RARE_MODULES, RARE_ARCHIVE)
