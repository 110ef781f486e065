! A Fortran program that keeps its arrays, and has kernels.cpp work on them.
program caller
  use, intrinsic :: iso_c_binding, only: c_double, c_int
  implicit none

  interface
    subroutine start_kernels() bind(c)
    end subroutine

    subroutine stop_kernels() bind(c)
    end subroutine

    real(c_double) function scale_columns(values, rows, columns) bind(c)
      import :: c_double, c_int
      integer(c_int), value :: rows, columns
      real(c_double), intent(inout) :: values(rows, columns)
    end function
  end interface

  integer(c_int), parameter :: rows = 5, columns = 3
  real(c_double) :: values(rows, columns), expected(rows, columns), total
  integer :: i, j

  values = reshape([((real(i, c_double), i = 1, rows), j = 1, columns)], shape(values))
  expected = reshape([((real(i * j, c_double), i = 1, rows), j = 1, columns)], shape(values))

  call start_kernels()
  total = scale_columns(values, rows, columns)
  call stop_kernels()

  print '(a, f0.1)', 'The scaled columns add up to ', total
  if (any(values /= expected) .or. total /= sum(expected)) error stop 'The kernel gave a wrong result'
end program
