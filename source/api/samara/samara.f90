! samara.h for Fortran. Compile it with your program. Texts end with c_null_char.
module samara
  use, intrinsic :: iso_c_binding
  implicit none

  integer(c_int), parameter :: samara_ok = 0, samara_failure = 1, samara_bad_input = 2, samara_no_convergence = 3, &
    samara_interrupted = 4, samara_failed_cases = 5, samara_motion_size = 19, samara_load_size = 6

  interface
    type(c_ptr) function samara_message() bind(c)
      import
    end function
    type(c_ptr) function samara_version() bind(c)
      import
    end function
    integer(c_int) function samara_load_model(file, model) bind(c)
      import
      character(kind=c_char), intent(in) :: file(*)
      type(c_ptr), intent(out) :: model
    end function
    integer(c_int) function samara_parse_model(text, model) bind(c)
      import
      character(kind=c_char), intent(in) :: text(*)
      type(c_ptr), intent(out) :: model
    end function
    integer(c_int) function samara_set(model, key, text) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: key(*), text(*)
    end function
    integer(c_int) function samara_set_number(model, key, number) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: key(*)
      real(c_double), value :: number
    end function
    integer(c_int) function samara_add(model, list, item) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: list(*), item(*)
    end function
    integer(c_int) function samara_use_communicator(model, communicator) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int), value :: communicator
    end function
    integer(c_int) function samara_use_solver(model, solver, petsc_options) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: solver(*), petsc_options(*)
    end function
    integer(c_int) function samara_use_vtk(model, vtk) bind(c)
      import
      type(c_ptr), value :: model
      integer(c_int), value :: vtk
    end function
    integer(c_int) function samara_load_plugin(model, library) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: library(*)
    end function
    subroutine samara_free_model(model) bind(c)
      import
      type(c_ptr), value :: model
    end subroutine
    integer(c_int) function samara_run(model, folder, cases) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: folder(*), cases(*)
    end function
    integer(c_int) function samara_restart(model, folder, checkpoint) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: folder(*), checkpoint(*)
    end function
    integer(c_int) function samara_modes(model, folder, count, rpm) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: folder(*), rpm(*)
      integer(c_int), value :: count
    end function
    integer(c_int) function samara_curve(model, folder, winds) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: folder(*), winds(*)
    end function
    type(c_ptr) function samara_table() bind(c)
      import
    end function
    integer(c_int) function samara_check(model, folder, cases) bind(c)
      import
      type(c_ptr), value :: model
      character(kind=c_char), intent(in) :: folder(*), cases(*)
    end function
    integer(c_int) function samara_report(folder, vtk) bind(c)
      import
      character(kind=c_char), intent(in) :: folder(*)
      integer(c_int), value :: vtk
    end function
    integer(c_int) function samara_create(model, simulation) bind(c)
      import
      type(c_ptr), value :: model
      type(c_ptr), intent(out) :: simulation
    end function
    subroutine samara_free(simulation) bind(c)
      import
      type(c_ptr), value :: simulation
    end subroutine
    integer(c_int) function samara_step(simulation, count) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), value :: count
    end function
    integer(c_int) function samara_is_finished(simulation, is_finished) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), intent(out) :: is_finished
    end function
    integer(c_int) function samara_time(simulation, time) bind(c)
      import
      type(c_ptr), value :: simulation
      real(c_double), intent(out) :: time
    end function
    integer(c_int) function samara_step_size(simulation, step_size) bind(c)
      import
      type(c_ptr), value :: simulation
      real(c_double), intent(out) :: step_size
    end function
    integer(c_int) function samara_channel_count(simulation, count) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), intent(out) :: count
    end function
    integer(c_int) function samara_channel_name(simulation, index, name, unit) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), value :: index
      type(c_ptr), intent(out) :: name, unit
    end function
    integer(c_int) function samara_channels(simulation, count, values) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), value :: count
      real(c_double), intent(out) :: values(*)
    end function
    integer(c_int) function samara_channel(simulation, name, number) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(out) :: number
    end function
    integer(c_int) function samara_motion(simulation, place, motion) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: place(*)
      real(c_double), intent(out) :: motion(*)
    end function
    integer(c_int) function samara_set_load(simulation, place, load) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: place(*)
      real(c_double), intent(in) :: load(*)
    end function
    integer(c_int) function samara_add_points(simulation, part, count, points, set) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: part(*)
      integer(c_int), value :: count
      real(c_double), intent(in) :: points(*)
      integer(c_int), intent(out) :: set
    end function
    integer(c_int) function samara_set_loads(simulation, set, count, loads) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), value :: set, count
      real(c_double), intent(in) :: loads(*)
    end function
    integer(c_int) function samara_get_motions(simulation, set, count, motions) bind(c)
      import
      type(c_ptr), value :: simulation
      integer(c_int), value :: set, count
      real(c_double), intent(out) :: motions(*)
    end function
    integer(c_int) function samara_set_joint_target(simulation, joint, count, positions) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: joint(*)
      integer(c_int), value :: count
      real(c_double), intent(in) :: positions(*)
    end function
    integer(c_int) function samara_set_joint_speed(simulation, joint, count, speeds) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: joint(*)
      integer(c_int), value :: count
      real(c_double), intent(in) :: speeds(*)
    end function
    integer(c_int) function samara_set_joint_effort(simulation, joint, effort) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: joint(*)
      real(c_double), value :: effort
    end function
    integer(c_int) function samara_save(simulation) bind(c)
      import
      type(c_ptr), value :: simulation
    end function
    integer(c_int) function samara_restore(simulation) bind(c)
      import
      type(c_ptr), value :: simulation
    end function
    integer(c_int) function samara_write_checkpoint(simulation, file) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: file(*)
    end function
    integer(c_int) function samara_read_checkpoint(simulation, file) bind(c)
      import
      type(c_ptr), value :: simulation
      character(kind=c_char), intent(in) :: file(*)
    end function
  end interface

contains

  ! Of a text that the library returns, such as a message or a channel's name.
  function samara_text(address) result(text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable :: text
    character(kind=c_char), pointer :: letters(:)
    call c_f_pointer(address, letters, [huge(0)])
    text = ''
    do while (letters(len(text) + 1) /= c_null_char)
      text = text // letters(len(text) + 1)
    end do
  end function

end module
