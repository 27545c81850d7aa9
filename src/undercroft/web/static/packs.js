// The editor for homebrew: pictures follow their menus, and nothing typed is replaced unasked.

import { on, one } from "./shared.js";

on("change", "[data-portrait]", (menu) => one("use", menu.closest("fieldset")).setAttribute("href", `#${menu.value}`));
on("click", "[data-confirm]", (button, event) => confirm(button.dataset.confirm) || event.preventDefault());
