// node examples/api-search/main.js
// One ranking over versioned API docs, the objects of the open scene, and the user's recent actions.
import { withGateway } from '../with-gateway.js';

const page = (version, name, text) => ({
  id: `${name}@${version}`,
  title: name,
  text,
  type: 'api',
  metadata: { version },
});

await withGateway({ config: new URL('hintgate.yaml', import.meta.url) }, async (hintgate) => {
  await hintgate.call('documents.put', {
    scope_id: 'editor',
    documents: [
      page('2', 'Light.setIntensity', 'Sets the brightness of a light, in lumens.'),
      page('1', 'Light.power', 'Sets the brightness of a light, from 0 to 1.'),
      page('2', 'Camera.lookAt', 'Turns the camera towards an object.'),
      page('2', 'Mesh.setMaterial', 'Gives a mesh another material.'),
    ],
  });

  const { context } = await hintgate.context({
    scope_id: 'editor',
    context_hint: 'search',
    question: 'change the brightness of the light',
    filter: { version: '2' },
    weights: { api: 1, scene: 0.8, action: 0.6 },
    // These exist for this request alone.
    items: [
      { id: 'desk-lamp', type: 'scene', text: 'Desk lamp: a light with brightness 400.' },
      { id: 'floor', type: 'scene', text: 'Floor: a mesh of oak.' },
      { id: 'last-action', type: 'action', text: 'Lowered the brightness of a light.' },
    ],
    relevance_threshold: 0,
  });
  for (const { score, type, id } of context.search) console.log(score.toFixed(2), type, id);
});
