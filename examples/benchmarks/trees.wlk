// Allocation: one binary tree of depth `size` stays alive while eight smaller ones come and go.
object trees {
  method run(size) {
    const kept = self.grow(size)
    var checksum = 0
    8.times { _ => checksum += self.grow(size - 2).total() }
    return checksum + kept.total()
  }

  method grow(depth) =
    if (depth == 0) new Leaf(value = 1)
    else new Branch(value = depth, left = self.grow(depth - 1), right = self.grow(depth - 1))
}

class Leaf {
  const value

  method total() = value
}

class Branch {
  const value
  const left
  const right

  method total() = value + left.total() + right.total()
}
