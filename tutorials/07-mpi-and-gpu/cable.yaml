# A stiff cable 100 m long, hinged at one end, falls from level. Its 100 elements are work for several ranks.
samara: 1
gravity: [0, 0, -9.81]

beams:
  - name: cable
    axis: [[0, 0, 0], [100, 0, 0]]
    normal: [0, 1, 0]
    elements: 100
    order: 4
    damping: 0.01
    sections: [{stiffness: [1e8, 4e7, 4e7, 1e6, 1e6, 1e6], mass: [20, 20, 20, 0.2, 0.1, 0.1]}]

joints:
  - {name: hinge, type: revolute, between: [ground, cable.root], axis: [0, 1, 0]}

analysis: {type: dynamic, step: 0.02, end: 4}
outputs: [cable.tip, hinge]
