// Recursive sends: the Fibonacci number at `size`, the slow way.
object recursion {
  method run(size) = self.fibonacci(size)

  method fibonacci(n) = if (n < 2) n else self.fibonacci(n - 1) + self.fibonacci(n - 2)
}
