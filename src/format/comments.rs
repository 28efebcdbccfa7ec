//! Indents the lines of a comment, and lines up the comments that end neighbouring lines.

use unicode_width::UnicodeWidthStr;

use super::COLUMNS;
use crate::source::{Span, indentation};
use crate::syntax::tree::File;

/// A comment's lines, to be written at the indentation of its first. The later ones keep their shape.
pub fn lines(comment: &str) -> Vec<String> {
    let mut lines = comment.lines().map(str::trim_end);
    let first = lines.next().unwrap_or_default();
    let rest: Vec<(usize, &str)> = lines.map(|line| (indentation(line), line.trim_start())).collect();
    let written = || rest.iter().filter(|(_, text)| !text.is_empty());
    let has_stars = written().all(|(_, text)| text.starts_with('*'));
    let least = written().map(|&(margin, _)| margin).min().unwrap_or_default();
    // Prose goes on under its first word. Commented-out code, and a comment that closes on its own line, don't.
    let is_prose = written().all(|&(margin, text)| margin > least || !text.starts_with(['}', '*']));
    let lead = if is_prose { "/* ".len() } else { 0 };
    let rest = rest.iter().map(|&(margin, text)| match text {
        "" => String::new(),
        "*/" if has_stars && rest.len() == 1 => text.to_owned(),
        _ if has_stars => format!(" {text}"),
        _ => format!("{}{text}", " ".repeat(margin - least + lead)),
    });
    std::iter::once(first.to_owned()).chain(rest).collect()
}

/// A `//` comment after some code.
struct Trailing {
    span: Span,
    line: usize,
    margin: usize,
    column: usize,
    width: usize,
}

/// A laid-out file's text, with the comments that end a run of lines in one column, as far as that fits.
pub fn aligned(file: &File) -> String {
    let source = &file.source;
    let trailing = file.comments.iter().filter(|&&span| source.slice(span).starts_with("//")).filter_map(|&span| {
        let code = source.slice(Span::new(source.line_around(span.start).start, span.start));
        let (line, width) = (source.line(span.start), source.slice(span).width());
        (!code.trim().is_empty()).then(|| Trailing {
            span,
            line,
            margin: indentation(code),
            column: code.width(),
            width,
        })
    });
    let trailing: Vec<Trailing> = trailing.collect();
    let (mut text, mut copied) = (String::with_capacity(source.text.len()), 0);
    for run in trailing.chunk_by(|above, below| above.line + 1 == below.line && above.margin == below.margin) {
        let column = run.iter().map(|comment| comment.column).max().unwrap_or_default();
        if run.iter().any(|comment| comment.column < column && column + comment.width > COLUMNS) {
            continue;
        }
        for comment in run {
            text.push_str(source.slice(Span::new(copied, comment.span.start)));
            text.push_str(&" ".repeat(column - comment.column));
            copied = comment.span.start;
        }
    }
    text + &source.text[copied as usize..]
}
