"""Random sources that change, and the judge of the wrappers drafted for them. tests/property uses both too."""
