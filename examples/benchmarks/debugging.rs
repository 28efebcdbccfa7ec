//! Measures going back: a step back at the end of a long run, and `:why` after one.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::{Result, WLK};

/// Each turn is three statements and a draw of chance, and keeps an object among the latest thousand.
const COUNTER: &str = "class Dato { const n }
object contador { var total = 0; var vueltas = 0; const datos = new Dictionary()
  method sumar(n) { total += 1.randomUpTo(9); datos.put(n % 1000, new Dato(n = n)) }
  method contar(veces) { veces.times { n => self.sumar(n) }; vueltas += 1; self.terminar() }
  method terminar() {} }";

/// A little over ten million statements.
const TURNS: usize = 3_400_000;

pub fn back() -> Result<()> {
    let mut child = Command::new(WLK).args(["--lang", "en"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().ok_or("no input pipe")?;
    let mut output = BufReader::new(child.stdout.take().ok_or("no output pipe")?).lines();
    // The milliseconds that an entry takes. Its answer must have some text.
    let mut time = |entry: &str, expected: &str| -> Result<f64> {
        let start = Instant::now();
        writeln!(input, "{entry}\n\"done\"")?;
        let lines: Vec<String> = output.by_ref().map_while(|it| it.ok()).take_while(|it| it != "✓ \"done\"").collect();
        let is_right = lines.iter().any(|line| line.contains(expected));
        is_right.then(|| start.elapsed().as_secs_f64() * 1e3).ok_or_else(|| format!("{entry} gave {lines:?}").into())
    };
    let entry = format!("contador.contar({TURNS})");
    time(COUNTER, "✓")?;
    let plain = time(&entry, "✓")?;
    let why = time(":why contador.total", "in contador.sumar(3400000)")?;
    time(":break terminar", "Breakpoint 1")?;
    let watched = time(&entry, "● Breakpoint 1")?;
    let backs = (0..200).map(|_| time(":back", "● Paused")).collect::<Result<Vec<f64>>>()?;
    let (mean, slowest) = (backs.iter().sum::<f64>() / backs.len() as f64, backs.iter().copied().fold(0.0, f64::max));
    drop(input);
    let megabytes = child.wait4()?.rusage.maxrss as f64 / 1e6;
    println!("| Ten million statements at the prompt | {plain:.0} ms | |");
    println!("| The same with a breakpoint set | {watched:.0} ms | {megabytes:.1} MB |");
    println!("| `:why` after them | {why:.1} ms | |");
    println!("| A step back after them, on average and the slowest of 200 | {mean:.1} ms, {slowest:.1} ms | |");
    Ok(())
}
