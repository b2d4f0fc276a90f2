// Saves progress in localStorage. The page still works if that is disabled, full or corrupt.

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
