/** A day of the calendar, with no time. It never changes. What `new Date(…)` doesn't give is taken from today. */
class Date {
  const day = dates.today().get(0)
  const month = dates.today().get(1)
  const year = dates.today().get(2)

  /** The day of the month, from 1. */
  method day() = day

  /** The month, from 1 to 12. */
  method month() = month

  /** The year. */
  method year() = year

  /** Whether `other` is a date with the same day, month and year. */
  override method ==(other) =
    primitive.sameClass(self, other) &&
    day == other.day() &&
    month == other.month() &&
    year == other.year()

  /** Whether the receiver is earlier than `other`. */
  method <(other) = dates.compare(self, other, "<") < 0

  /** Whether the receiver is not later than `other`. */
  method <=(other) = dates.compare(self, other, "<=") < 0 || self == other

  /** Whether the receiver is later than `other`. */
  method >(other) = dates.compare(self, other, ">") > 0

  /** Whether the receiver is not earlier than `other`. */
  method >=(other) = dates.compare(self, other, ">=") > 0 || self == other

  /** Whether the receiver is from `first` to `last`, both included. */
  method between(first, last) = self >= first && self <= last

  /** How many days go from `other` to the receiver. */
  method -(other) = dates.compare(self, other, "-")

  /** The date that many days later. */
  method plusDays(days) = dates.from(dates.addDays(day, month, year, dates.whole(days, "plusDays")))

  /** The date that many days earlier. */
  method minusDays(days) =
    dates.from(dates.addDays(day, month, year, -dates.whole(days, "minusDays")))

  /** The same day that many months later, or that month's last day if it is shorter. */
  method plusMonths(months) =
    dates.from(dates.addMonths(day, month, year, dates.whole(months, "plusMonths")))

  /** The same day that many months earlier. A day that the month lacks runs into the next one. */
  method minusMonths(months) =
    dates.from(dates.addDays(day, month - dates.whole(months, "minusMonths"), year, 0))

  /** The same day that many years later. February 29 may become February 28. */
  method plusYears(years) =
    dates.from(dates.inYear(day, month, year + dates.whole(years, "plusYears"), years >= 1))

  /** The same day that many years earlier. February 29 may become February 28. */
  method minusYears(years) =
    dates.from(dates.inYear(day, month, year - dates.whole(years, "minusYears"), years >= 1))

  /** Whether the year has a February 29. */
  method isLeapYear() = dates.addDays(29, 2, year, 0).get(1) == 2

  /** The day of the week, as `calendar` names it: `"monday"`. */
  method dayOfWeek() = calendar.daysOfWeek().get(self.internalDayOfWeek() - 1)

  /** The day of the week, from 1 for Monday to 7 for Sunday. */
  method internalDayOfWeek() = dates.weekday(day, month, year)

  /** Whether it is a Saturday or a Sunday. */
  method isWeekendDay() = self.internalDayOfWeek() > 5

  /** Whether it is a day from Monday to Friday. */
  method isWorkDay() = !self.isWeekendDay()

  /** Month, day and year: `"12/28/2016"`. */
  override method toString() = self.shortDescription()

  /** Month, day and year: `"12/28/2016"`. */
  override method shortDescription() = "" + month + "/" + day + "/" + year
}

/** Today's date, and the names of the days of the week. */
object calendar {
  /** Today's date. */
  method today() = dates.from(dates.today())

  /** Yesterday's date. */
  method yesterday() = self.today().minusDays(1)

  /** Tomorrow's date. */
  method tomorrow() = self.today().plusDays(1)

  /** The list of the days' names, from Monday. */
  method daysOfWeek() = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday"
  ]

  /** `"monday"`. */
  method monday() = "monday"

  /** `"tuesday"`. */
  method tuesday() = "tuesday"

  /** `"wednesday"`. */
  method wednesday() = "wednesday"

  /** `"thursday"`. */
  method thursday() = "thursday"

  /** `"friday"`. */
  method friday() = "friday"

  /** `"saturday"`. */
  method saturday() = "saturday"

  /** `"sunday"`. */
  method sunday() = "sunday"
}
