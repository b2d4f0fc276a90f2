// Keeping progress between visits. Storage may be off, full or hold junk, and the page goes on.

function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Progress then lasts until the page is closed.
  }
}
