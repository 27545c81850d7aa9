// The log's times, which the server writes in UTC, by the reader's own clock.

import { all } from "../shared.js";

const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const whole = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function localiseTimes() {
  const now = new Date();
  for (const time of all("time:not([title])")) {
    const when = new Date(time.dateTime);
    const form = when.toDateString() === now.toDateString() ? clock : when.getFullYear() === now.getFullYear() ? day : whole;
    [time.title, time.textContent] = [whole.format(when), form.format(when)];
  }
}

localiseTimes();
