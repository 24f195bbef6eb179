# This example needs no source: its documents are put over the API.
sources: {}
