// Sorting with a user's block. For a block that is a true order, both ways below give the same list: ties stay as
// they were under `<`, and are reversed under `<=`.
object sorting {
  // Students also write blocks that are no order at all, and their tests then expect what the official tool's
  // quicksort leaves. Short lists get that; long ones can't afford its quadratic worst case.
  method sorted(list, goesBefore) {
    if (list.size() > 32) return self.byMerging(list, goesBefore)
    const result = []
    self.addByPivots(list, goesBefore, result)
    return result
  }

  method addByPivots(list, goesBefore, result) {
    if (list.size() < 2) {
      result.addAll(list)
    } else {
      const pivot = list.get(0)
      const before = []
      const after = []
      inline.each(lists.slice(list, 1, list.size()), { element =>
        if (goesBefore.apply(element, pivot) === true) before.add(element) else after.add(element)
      })
      self.addByPivots(before, goesBefore, result)
      result.add(pivot)
      self.addByPivots(after, goesBefore, result)
    }
  }

  method byMerging(list, goesBefore) {
    const size = list.size()
    var runs = lists.slice(list, 0, size)
    var length = 1
    inline.loop({ length < size }, {
      runs = self.mergedInPairs(runs, length, goesBefore)
      length *= 2
    })
    return runs
  }

  // `runs` is sorted in stretches of that length; the result, in stretches twice as long.
  method mergedInPairs(runs, length, goesBefore) {
    const size = runs.size()
    const merged = []
    var left = 0
    inline.loop({ left + length < size }, {
      const leftEnd = left + length
      const rightEnd = size.min(leftEnd + length)
      var right = leftEnd
      var one = runs.get(left)
      var another = runs.get(right)
      inline.loop({ left < leftEnd && right < rightEnd }, {
        if (goesBefore.apply(another, one) === true) {
          merged.add(another)
          right += 1
          if (right < rightEnd) another = runs.get(right)
        } else {
          merged.add(one)
          left += 1
          one = runs.get(left)
        }
      })
      if (left < leftEnd) lists.addSlice(merged, runs, left, leftEnd)
      else lists.addSlice(merged, runs, right, rightEnd)
      left = rightEnd
    })
    lists.addSlice(merged, runs, left, size)
    return merged
  }
}
