# A disc of 2 kg and radius 0.1 m spins at 100 rad/s on a level axle, 0.1 m from a ball joint.
samara: 1
gravity: [0, 0, -9.81]

bodies:
  - name: top
    position: [0.1, 0, 0]
    mass: 2
    inertia: [0.01, 0.005, 0.005]
    angular_velocity: [100, 0, 1.962] # The spin, and the steady precession.
    velocity: [0, 0.1962, 0] # That of the precession, at the centre of mass.

joints:
  - {name: pivot, type: spherical, between: [ground, top], at: [0, 0, 0]}

analysis: {type: dynamic, step: 0.0002, end: 1, spectral_radius: 0.9, output_every: 5}
outputs: [top, pivot, energy]
