# Chains need no source.
sources: {}
