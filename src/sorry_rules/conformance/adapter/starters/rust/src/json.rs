//! Reading and writing JSON. You need not change this file.

use std::fmt;

#[derive(Clone, Debug)]
pub enum Json {
    /// A number, `true`, `false` or `null`, as it is written.
    Literal(String),
    String(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// These methods panic if the value is of the wrong JSON type.
impl Json {
    pub fn get(&self, key: &str) -> Option<&Json> {
        let found = self.fields().iter().find(|(name, _)| name == key);
        found.map(|(_, value)| value)
    }

    pub fn at(&self, key: &str) -> &Json {
        self.get(key).unwrap_or_else(|| panic!("no field {key}"))
    }

    pub fn text(&self) -> &str {
        match self {
            Json::String(text) => text,
            _ => panic!("{self} is not a string"),
        }
    }

    pub fn items(&self) -> &[Json] {
        match self {
            Json::Array(items) => items,
            _ => panic!("{self} is not an array"),
        }
    }

    pub fn fields(&self) -> &[(String, Json)] {
        match self {
            Json::Object(fields) => fields,
            _ => panic!("{self} is not an object"),
        }
    }
}

impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Json::Literal(text) => out.write_str(text),
            Json::String(text) => out.write_str(&quoted(text)),
            Json::Array(items) => {
                let items: Vec<_> = items.iter().map(Json::to_string).collect();
                write!(out, "[{}]", items.join(","))
            }
            Json::Object(fields) => {
                let pair = |(key, value): &(String, Json)| format!("{}:{value}", quoted(key));
                let fields: Vec<_> = fields.iter().map(pair).collect();
                write!(out, "{{{}}}", fields.join(","))
            }
        }
    }
}

fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\0'..='\x1f' => out += &format!("\\u{:04x}", c as u32),
            _ => out.push(c),
        }
    }
    out + "\""
}

/// Parses `text`, or returns `None` if it is not JSON.
pub fn read(text: &str) -> Option<Json> {
    let mut reader = Reader { rest: text };
    let value = reader.value()?;
    reader.rest.trim().is_empty().then_some(value)
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn value(&mut self) -> Option<Json> {
        if self.take("{") {
            self.list("}", Self::field).map(Json::Object)
        } else if self.take("[") {
            self.list("]", Self::value).map(Json::Array)
        } else if self.rest.starts_with('"') {
            self.string().map(Json::String)
        } else {
            self.literal()
        }
    }

    fn list<T>(&mut self, end: &str, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(end) {
            if !items.is_empty() {
                self.require(",")?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn field(&mut self) -> Option<(String, Json)> {
        let key = self.string()?;
        self.require(":")?;
        Some((key, self.value()?))
    }

    fn literal(&mut self) -> Option<Json> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
        let length = self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        let digits = word.strip_prefix('-').unwrap_or(word);
        let is_number =
            digits.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok();
        let is_word = ["true", "false", "null"].contains(&word);
        (is_number || is_word).then(|| Json::Literal(word.to_string()))
    }

    fn string(&mut self) -> Option<String> {
        self.require("\"")?;
        // Escapes are UTF-16, in which one character can take two of them.
        let mut units = Vec::new();
        loop {
            match self.next()? {
                '"' => return Some(String::from_utf16_lossy(&units)),
                '\\' => units.push(self.escaped()?),
                c => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
            }
        }
    }

    fn escaped(&mut self) -> Option<u16> {
        match self.next()? {
            'u' => (0..4).try_fold(0, |code, _| {
                Some(code * 16 + self.next()?.to_digit(16)? as u16)
            }),
            letter => Some(b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(letter)?].into()),
        }
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// Skips spaces, and then `word` if it comes next.
    fn take(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        let found = self.rest.starts_with(word);
        if found {
            self.rest = &self.rest[word.len()..];
        }
        found
    }

    fn require(&mut self, word: &str) -> Option<()> {
        self.take(word).then_some(())
    }
}
