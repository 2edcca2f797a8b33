# The picture at the top of the README.
duration: 3
loop: true
preroll: 6
fps: 24
body:
  mesh: mannequin
  color: [0.34, 0.21, 0.15]
  sheen: 0.3
  subsurface: 0.6
  pivot: [0, 1.45, 0]
  motion:
    - {time: 0.1, rotation: [0, -30, 0]}
    - {time: 0.9, rotation: [-3, 28, 0], ease: true}
    - {time: 1.3, rotation: [-3, 28, 0]}
    - {time: 2.1, rotation: [0, -30, 0], ease: true}
hair:
  - style: wavy
    strands: 40000
    guides: 1500
    segments: 24
    grow: {hem: 1.22, length: 0.54, wave: 0.011, wave_length: 0.15, parting: 0.1, clump_size: 0.016}
    look: {melanin: 0.62, redness: 1, tip: {length: 0.6, melanin: 0.42}}
air:
  wind: [0, 0.3, -2.2]
  blowers:
    - point: {position: [-0.08, 1.33, 0.14], speed: 5, start: -6, stop: -5.5} # throws the hair behind the shoulders
    - cone: {position: [-0.1, 1.2, 0.5], direction: [0.1, 0.4, -1], angle: 40, speed: 4, start: 0.7, stop: 1.7}
camera: {position: [-0.82, 1.52, 0.56], target: [-0.04, 1.475, -0.09], fov: 25, size: [880, 495]}
lights:
  - sun: {toward: [-0.6, 0.55, 0.6], color: [1, 0.92, 0.86], strength: 4.5}
  - sun: {toward: [0.2, 0.45, -0.9], color: [1, 0.9, 0.8], strength: 4}
  - ambient: {color: [0.2, 0.22, 0.27]}
background: "#171b24"
