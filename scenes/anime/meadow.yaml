# A hilltop in a summer wind. scripts/draw-meadow-layers makes the pictures from meadow.svg.
duration: 4
fps: 24
loop: true
size: [1920, 1080]
clouds: {cover: 0.6, level: 0.66}
air: {gust: 0.5}
layers:
  - {image: land.png, at: [0, 605]}
  - {image: far_grass.png, at: [-103, 821], sway: {anchor: bottom, strength: 0.005, power: 2}}
  - name: woman # She breathes, and leans a little into the gust.
    pivot: [780, 1080]
    motion:
      - {time: 0, position: [0, 0], ease: true}
      - {time: 2, position: [0, 3], rotation: 0.25, ease: true}
    layers:
      - image: back_hair.png
        at: [662, 84]
        sway: {locks: auto, cutoff: 0.1, strength: 0.075, frequency: 0.75, power: 2.2, travel: 0.8, direction: 0}
      - {image: hat.png, at: [523, 469]}
      - image: skirt.png
        at: [666, 588]
        flutter: {left: 0.1, right: 0.2, cutoff: 0.1, strength: 0.09, frequency: 0.75, travel: 0.9, direction: 0.4}
      - {image: body.png, at: [621, 71]}
      - {image: arm.png, at: [834, 195]}
      - {image: ribbon.png, at: [704, 370], sway: {locks: 2, cutoff: 0.3, strength: 0.1, frequency: 1.5, power: 2, travel: 0.6, direction: 0}}
      - {image: far_lock.png, at: [651, 133], sway: {locks: auto, cutoff: 0.3, strength: 0.3, frequency: 0.75, power: 2.2, travel: 0.6}}
      - {image: side_lock.png, at: [815, 145], sway: {locks: auto, cutoff: 0.25, strength: 0.17, frequency: 0.75, power: 2.2, travel: 0.7, direction: 0.3}}
      - {image: fringe.png, at: [656, 66], sway: {locks: auto, cutoff: 0.45, strength: 0.05, frequency: 0.75, power: 2}}
  - {image: grass.png, at: [-96, 808], sway: {anchor: bottom, locks: 32, strength: 0.014, frequency: 0.75, power: 2, direction: 0.6}}
