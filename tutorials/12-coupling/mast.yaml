# A uniform mast, 20 m tall, with no damping and no loads of its own. The calling program supplies the water around it.
samara: 1

beams:
  - name: mast
    axis: [[0, 0, 0], [0, 0, 20]]
    normal: [0, 1, 0]
    order: 6
    sections:
      - {at: 0, stiffness: [4.0e9, 1.0e9, 1.0e9, 4.0e8, 5.0e8, 5.0e8], mass: [600, 600, 600, 40, 20, 20]}

joints:
  - {name: foot, type: rigid, between: [ground, mast.root]}

analysis: {type: dynamic, step: 0.01, end: 20}
outputs: [mast.tip, foot]
