# The first tutorial's rotor on a 60 m tower. The data is invented.
samara: 1
gravity: [0, 0, -9.81]

bodies:
  - {name: nacelle, position: [4, 0, 0], mass: 60000, inertia: [1e5, 5e5, 5e5]}
  - {name: hub, position: [0, 0, 0], mass: 15000, inertia: [30000, 20000, 20000]}

beams:
  - name: blade
    # The first blade points up, and is prebent upwind. The wind blows along +x.
    axis: [[0, 0, 1.5], [-0.1, 0, 11.5], [-0.4, 0, 21.5], [-0.9, 0, 31.5], [-1.6, 0, 41.5]]
    normal: [0, 1, 0] # Section axis 2 is the chord, so EI2 is the flapwise stiffness.
    order: 8
    damping: 0.004
    sections:
      # stiffness: EA, GA2, GA3, GJ, EI2, EI3.  mass: m, m, m, J1, J2, J3.
      - {at: 0.0, twist_deg: 12, stiffness: [6.0e9, 8.0e8, 8.0e8, 1.5e9, 4.0e9, 4.0e9], mass: [450, 450, 450, 500, 250, 250]}
      - {at: 0.2, twist_deg: 12, stiffness: [3.0e9, 3.0e8, 2.0e8, 2.0e8, 9.0e8, 1.8e9], mass: [220, 220, 220, 150, 30, 120]}
      - {at: 0.5, twist_deg: 5, stiffness: [1.6e9, 1.5e8, 8.0e7, 3.0e7, 1.4e8, 5.0e8], mass: [130, 130, 130, 42, 6, 36]}
      - {at: 0.8, twist_deg: 1, stiffness: [6.0e8, 6.0e7, 3.0e7, 5.0e6, 1.6e7, 9.0e7], mass: [55, 55, 55, 9, 1, 8]}
      - {at: 1.0, twist_deg: 0, stiffness: [1.0e8, 1.0e7, 5.0e6, 4.0e5, 5.0e5, 5.0e6], mass: [10, 10, 10, 0.6, 0.1, 0.5]}
    copies: {count: 3, about: [1, 0, 0]} # blade1, blade2 and blade3

  - name: tower
    axis: [[4, 0, -62], [4, 0, -2]]
    normal: [0, 1, 0]
    order: 5
    damping: 0.004
    sections:
      - {at: 0, stiffness: [7e10, 1.3e10, 1.3e10, 1.1e11, 1.4e11, 1.4e11], mass: [2600, 2600, 2600, 10000, 5000, 5000]}
      - {at: 1, stiffness: [2.6e10, 5e9, 5e9, 1.6e10, 2e10, 2e10], mass: [1000, 1000, 1000, 1500, 750, 750]}

joints:
  - {name: shaft, type: revolute, between: [nacelle, hub], axis: [1, 0, 0], speed: 1.5708}
  - {name: root, type: rigid, between: [hub, blade.root]}
  - {name: base, type: rigid, between: [ground, tower.root]}
  - {name: top, type: rigid, between: [tower.tip, nacelle]}

initial:
  spin: {about: [1, 0, 0], speed: 1.5708, parts: [hub, blade]}

analysis: {type: modes}
