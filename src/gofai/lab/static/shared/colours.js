// The theme, for code that needs actual colours: a canvas cannot read CSS variables.

import { h } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : systemIsDark.matches;
  dataset.theme = isDark ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
  try {
    localStorage.setItem("theme", dataset.theme);
  } catch {
    // Without storage the choice lasts as long as the page.
  }
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  addEventListener("themechange", listener);
  systemIsDark.addEventListener("change", listener);
}

/** The present value of a token of tokens.css, such as "blue". @param {string} token */
export function colour(token) {
  const probe = document.body.appendChild(h("i", { style: { color: `var(--${token})` } }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
