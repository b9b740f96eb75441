! Pushes a free body for a second, and then asks for a place that is not there.
program fall
  use samara
  implicit none
  type(c_ptr) :: model, simulation
  real(c_double) :: motion(samara_motion_size)

  call check(samara_parse_model('{samara: 1, analysis: {type: dynamic, step: 0.1, end: 1}}' // c_null_char, model))
  call check(samara_add(model, 'bodies' // c_null_char, &
    '{name: box, position: [0, 0, 0], mass: 4, inertia: [1, 1, 1]}' // c_null_char))
  call check(samara_check(model, c_null_char, c_null_char))
  call check(samara_create(model, simulation))
  call check(samara_set_load(simulation, 'box' // c_null_char, [0d0, 24d0, 0d0, 0d0, 0d0, 0d0]))
  call check(samara_step(simulation, 10))
  call check(samara_motion(simulation, 'box' // c_null_char, motion))
  print '(a, f0.6, a, f0.6)', 'y ', motion(2), ' vy ', motion(9)
  call check(samara_motion(simulation, 'bax' // c_null_char, motion))

contains

  subroutine check(code)
    integer(c_int), intent(in) :: code
    if (code == samara_ok) return
    print '(a)', samara_text(samara_message())
    stop 2
  end subroutine

end program
