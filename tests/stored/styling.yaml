# Growing, curling, combing, gel and paint.
duration: 1.2
body: {mesh: mannequin}
hair: [{style: bob, strands: 500, guides: 64}]
edits:
  - {time: 0, grow: {length: 0.05}}
  - {time: 0.1, curl: {center: [0.08, 1.48, 0], radius: 0.08, bend_radius: 0.02}}
  - {time: 0.3, comb: {from: [-0.09, 1.5, 0], to: [-0.15, 1.62, 0], radius: 0.06, duration: 0.3}}
  - {time: 0.6, gel: {center: [-0.12, 1.58, 0], radius: 0.08}}
  - {time: 0.8, spray: {center: [0, 1.6, 0], radius: 0.08, color: "#2060ff"}}
