//! The calendar behind dates. A date's fields may be any numbers: as in JavaScript, February 31 runs into March.

use jiff::Span;
use jiff::civil::Date;

use super::arguments;
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Native, Value};

pub fn native(message: &str) -> Option<Native> {
    Some(match message {
        "today" => |call| Ok(listed(call, call.host.today())),
        "refuse" => |call| Err(arguments::needs(call, selector(call), ("a date", "una fecha"), call.argument(0))),
        "whole" => |call| Ok(Value::number(arguments::number(call, 0, selector(call))?.floor())),
        "ordinal" => |call| {
            let since = Parts::of(call)?.date()?.duration_since(Date::ZERO);
            Ok(Value::number((since.as_hours() / 24) as f64))
        },
        "weekday" => |call| Ok(Value::number(Parts::of(call)?.date()?.weekday().to_monday_one_offset().into())),
        "addDays" => |call| shifted(call, |from, days| Parts { day: from.day.saturating_add(days), ..from }.date()),
        "addMonths" => |call| shifted(call, add_months),
        "inYear" => in_year,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Parts {
    day: i64,
    month: i64,
    year: i64,
}

impl Parts {
    /// From a native's first three arguments.
    fn of(call: &Call) -> Result<Self, Fault> {
        let part = |index| arguments::number(call, index, "Date").map(|part| i64::from(part as i32));
        Ok(Self { day: part(0)?, month: part(1)?, year: part(2)? })
    }

    fn date(self) -> Result<Date, Fault> {
        // JavaScript's reading of a year of two digits.
        let year = if (0..100).contains(&self.year) { self.year + 1900 } else { self.year };
        let date = || {
            let january = Date::new(year.try_into().ok()?, 1, 1).ok()?;
            let month = january.checked_add(Span::new().try_months(self.month - 1).ok()?).ok()?;
            month.checked_add(Span::new().try_days(self.day - 1).ok()?).ok()
        };
        date().ok_or_else(|| {
            Fault::evaluation(words!(
                "that date is outside the calendar, which goes from the year -9999 to 9999",
                "esa fecha queda fuera del calendario, que va del año -9999 al 9999"
            ))
        })
    }
}

/// As on the official tool, only going forward stops at the end of a shorter month.
fn add_months(from: Parts, months: i64) -> Result<Date, Fault> {
    let target = Parts { month: from.month + months, ..from };
    let (date, month_end) = (target.date()?, Parts { day: 1, ..target }.date()?.last_of_month());
    Ok(if months > 0 { date.min(month_end) } else { date })
}

fn in_year(call: &mut Call) -> Result<Value, Fault> {
    let parts = Parts::of(call)?;
    let steps_back = call.argument(3) == Value::TRUE && i64::from(parts.date()?.day()) != parts.day;
    let date = Parts { day: parts.day - i64::from(steps_back), ..parts }.date()?;
    Ok(listed(call, date))
}

fn shifted(call: &mut Call, shift: fn(Parts, i64) -> Result<Date, Fault>) -> Result<Value, Fault> {
    let date = shift(Parts::of(call)?, i64::from(call.argument(3).as_float() as i32))?;
    Ok(listed(call, date))
}

fn listed(call: &mut Call, date: Date) -> Value {
    call.heap.new_list(&[date.day().into(), date.month().into(), date.year().into()].map(Value::number))
}

/// The message to complain about, which comes as a native's second argument.
fn selector<'a>(call: &'a Call) -> &'a str {
    call.heap.text(call.argument(1)).unwrap_or_default()
}
