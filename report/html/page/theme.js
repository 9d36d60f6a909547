// The theme follows the system until the reader picks one. It is applied before the page is first painted.
const themeKey = "testdelta-theme";

try {
  document.documentElement.dataset.theme = localStorage.getItem(themeKey) ?? "";
} catch {
  // A sandbox has no storage.
}

function startTheme() {
  byId("theme").hidden = false;
  byId("theme").onclick = () => {
    const root = document.documentElement.dataset;
    const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem(themeKey, root.theme);
    } catch {
      // The choice then lasts until a reload.
    }
  };
}
