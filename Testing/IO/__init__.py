"""Tests of image files, through the Python package where the command line adds nothing."""
