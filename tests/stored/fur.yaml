# Fur that turns with a skin, in a clip.
duration: 0.6
body: {mesh: ../../scenes/gallery/puppy/puppy.glb, animation: Shake, mesh_detail: 0.3}
hair: [{style: fur, strands: 3000, guides: 200}]
