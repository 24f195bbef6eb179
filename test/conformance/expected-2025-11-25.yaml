# The run fails on any other failure, and on an entry here that passes.
server:
  # Hintgate does not declare logging, completions or resources.
  - logging-set-level
  - completion-complete
  - resources-list
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  # Each calls a fixture tool by name, and Hintgate's tools are fixed.
  - tools-call-simple-text
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - tools-call-with-logging
  - tools-call-error
  - tools-call-with-progress
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # Each needs a fixture prompt that holds more than text, which a skill cannot.
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # It warns of a server that gives no session id, and Hintgate keeps no sessions.
  - server-sse-multiple-streams:server-sse-multiple-streams-session
