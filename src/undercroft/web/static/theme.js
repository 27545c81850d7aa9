// Not a module: it must run before the first paint, or the wrong theme would flash.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is off, so the system's theme stands.
}
