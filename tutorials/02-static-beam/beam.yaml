# A 10 m cantilever under a tip force that bends it through 45 degrees.
samara: 1

beams:
  - name: beam
    axis: [[0, 0, 0], [10, 0, 0]]
    normal: [0, 1, 0]
    order: 10
    # EA, GA2, GA3, GJ, EI2, EI3. The first three are large, because the closed form has no stretch or shear.
    sections: [{stiffness: [1e12, 1e12, 1e12, 1e6, 1e6, 1e6]}]

joints:
  - {name: clamp, type: rigid, between: [ground, beam.root]}

loads:
  - {at: beam.tip, force: [0, 0, 20000]}

analysis: {type: static}
outputs: [beam.tip, clamp]
