"""The release's number, which the build reads from here."""

VERSION = "2.0.0"
