sources:
  # Design tokens from a service.
  design_system:
    type: http
    url: '${DESIGN_URL}/tokens/{design_token}'
    select: tokens
    params: { design_token: 'A group of tokens, such as button' }

  # What this project has used lately, from a database.
  app: { type: sqlite, path: '${USAGE_DB}' }
  recent_usage:
    type: query
    source: app
    sql: >-
      SELECT component, variant, count(*) AS uses FROM usage
      WHERE project = :project_id GROUP BY component, variant ORDER BY uses DESC

  # Existing code that uses those components, from a module.
  code_examples: { type: module, path: ./code-examples.js }

skills:
  generate_ui_code:
    description: Writes a component in this project's own style
    requires_context: [design_system, recent_usage, code_examples]
    prompt: |
      Write this component: {{question}}
      Use only the tokens below, and follow the examples.

      {{context}}
