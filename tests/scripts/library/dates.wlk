// Dates, which print as month/day/year.

const leapDay = new Date(day = 29, month = 2, year = 2020)
const monthEnd = new Date(day = 31, month = 3, year = 2019)

[leapDay, leapDay.day(), leapDay.month(), leapDay.year(), leapDay.shortDescription()] // => [2/29/2020, 29, 2, 2020, "2/29/2020"]
[leapDay.plusDays(1), leapDay.minusDays(60), leapDay.plusDays(1.5), leapDay.plusDays(-1.5)] // => [3/1/2020, 12/31/2019, 3/1/2020, 2/27/2020]
[monthEnd.plusMonths(1), monthEnd.plusMonths(11), monthEnd.minusMonths(3), monthEnd.minusMonths(1)] // => [4/30/2019, 2/29/2020, 12/31/2018, 3/3/2019]
[leapDay.plusYears(1), leapDay.plusYears(4), leapDay.minusYears(1)] // => [2/28/2021, 2/29/2024, 2/28/2019]
[leapDay.plusYears(-1), leapDay.minusYears(-1), monthEnd.minusMonths(-1)] // => [3/1/2019, 3/1/2021, 5/1/2019]
leapDay.plusDays("a") // throws: EvaluationError
[leapDay - monthEnd, monthEnd - leapDay] // => [335, -335]
[leapDay > monthEnd, leapDay < leapDay, leapDay <= leapDay, leapDay.between(monthEnd, leapDay)] // => [true, false, true, true]
leapDay < 1 // throws: EvaluationError
[leapDay == leapDay.plusDays(0), leapDay == monthEnd, leapDay == null] // => [true, false, false]
[1900, 2000, 2019, 2020].map { year => new Date(day = 1, month = 1, year = year).isLeapYear() } // => [false, true, false, true]
[
  leapDay.dayOfWeek(),
  leapDay.internalDayOfWeek(),
  leapDay.isWeekendDay(),
  leapDay.plusDays(2).isWorkDay()
]                     // => ["saturday", 6, true, true]
calendar.daysOfWeek() // => ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
calendar.daysOfWeek() ==
  [
    calendar.monday(),
    calendar.tuesday(),
    calendar.wednesday(),
    calendar.thursday(),
    calendar.friday(),
    calendar.saturday(),
    calendar.sunday()
  ] // => true

// A day that doesn't exist is kept as given, and runs into the next month when counted.
new Date(day = 31, month = 2, year = 2020)             // => 2/31/2020
new Date(day = 31, month = 2, year = 2020).plusDays(0) // => 3/2/2020
