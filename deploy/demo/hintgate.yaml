# What "docker compose up" serves until HINTGATE_CONFIG_DIR names a folder of your own.
sources:
  demo: { type: demo }
