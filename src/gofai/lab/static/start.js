// Runs before anything else, in syntax that old browsers read. It sets the theme before the first
// paint, and says why a page cannot start. An exported site keeps this file under one name in every
// version, so it also runs in a cached page whose other files are gone.

{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosenTheme = "";
  try {
    chosenTheme = localStorage.getItem("theme") || "";
  } catch (_) {
    // Without storage the page follows the system's theme.
  }
  const setTheme = () => {
    root.dataset.theme = chosenTheme || (systemIsDark.matches ? "dark" : "light");
    dispatchEvent(new Event("themechange"));
  };
  setTheme();
  systemIsDark.onchange = setTheme;
  addEventListener("toggletheme", () => {
    chosenTheme = root.dataset.theme === "dark" ? "light" : "dark";
    setTheme();
    try {
      localStorage.setItem("theme", chosenTheme);
    } catch (_) {
      // The choice then lasts as long as the page.
    }
  });

  const message = document.createElement("p");
  message.className = "error";
  message.setAttribute("role", "alert");
  /** Put a message at the top of the page, unless there is one already. @param {string} text */
  const say = (text) => {
    message.textContent = message.textContent || text;
    if (document.body) document.body.prepend(message);
    else addEventListener("DOMContentLoaded", () => say(text));
  };

  const isRecent =
    "DecompressionStream" in window &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (!isRecent) say("This browser is too old: use Chrome 112, Firefox 121, Safari 16.4 or later.");

  /** Once a page is up, shared/crash.js shows its errors. @param {ErrorEvent} event */
  const onError = (event) => {
    if (document.querySelector("main")) return;
    if (event.target instanceof HTMLScriptElement) {
      say("A file of this page is missing. The site may have been updated: reload the page.");
    } else if (event.error) say(`This page could not start. ${event.error.message}`);
  };
  addEventListener("error", onError, true);
}
