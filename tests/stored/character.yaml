# A style on a rigged figure, with a preroll, a clip that loops and a collider on a bone.
duration: 1.2
preroll: 0.2
body:
  mesh: ../files/meshopt_figure.glb
  animation: Move
  mesh_detail: 0.3
  colliders: [{sphere: {bone: Head, center: [0, 0, -0.08], radius: 0.05}}]
hair: [{style: wavy, strands: 500, guides: 64}]
