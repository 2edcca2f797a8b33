# Cartoon locks in a plane, from a file.
duration: 0.8
body: {mesh: ../../scenes/lion/lion.glb, unlit: true}
hair:
  - file: ../../scenes/lion/mane.hair
    gel: true
    locks: {color: "#ee8a2a", center: [0, 0.28, 0], facing: [0, 0, 1]}
    salon: {plane: [0, 0, 1], max_length: 0.23}
edits:
  - {time: 0.1, comb: {from: [0.15, 0.13, 0], to: [0.22, 0.3, 0], radius: 0.07, through: [0, 0, -1], duration: 0.3}}
  - {time: 0.5, spray: {center: [0.14, 0.38, 0], radius: 0.11, through: [0, 0, -1], color: "#ff3d80"}}
camera: {position: [0, 0.29, 4], target: [0, 0.29, 0], fov: 9.4}
