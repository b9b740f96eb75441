# The turbine of tutorial 10 below rated wind, under the controller that square_law.cpp registers.
samara: 1

turbine:
  windio: ../10-whole-turbine/turbine.yaml
  wind: {speed: 8}
  controller: {name: square_law, gain: 0.5} # In N m s^2, at the generator.

statistics: {from: 50} # By then the speed has settled.
