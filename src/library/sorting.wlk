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
    const merge = self.startMerge(list)
    var sorted = null
    inline.loop({ sorted === null }, {
      sorted = self.advance(merge, goesBefore.apply(merge.get(0), merge.get(1)))
    })
    return sorted
  }

  method startMerge(list) native

  method advance(merge, answer) native
}
