"""What a browser fetches only when it is first imported."""

# The packages that a cell can import, besides tttlib and the standard library.
PACKAGES = ("numpy", "sympy", "mpmath", "openpyxl", "et_xmlfile")
# Large parts of the standard library that no lesson's own cells use. They come together, in one
# archive, which help(), marking and saving a workbook need.
RARE_MODULES = (
    *("email", "http", "xml", "tarfile", "plistlib", "tomllib", "configparser"),
    *("argparse", "optparse", "doctest", "unittest", "pydoc", "_pyrepl", "modulefinder"),
    *("bdb", "pdb", "pickletools", "pstats", "trace", "_pydatetime", "_pyio"),
)
RARE_ARCHIVE = "rare_stdlib"
ARCHIVE_OF = {name: name for name in PACKAGES} | dict.fromkeys(RARE_MODULES, RARE_ARCHIVE)
