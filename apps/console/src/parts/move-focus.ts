/** Lets the arrow keys, Home and End move among the links of a list. */
export function moveFocus(event: KeyboardEvent): void {
  const row = event.target as HTMLElement;
  const next = {
    ArrowUp: row.previousElementSibling,
    ArrowDown: row.nextElementSibling,
    Home: row.parentElement?.firstElementChild,
    End: row.parentElement?.lastElementChild,
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}
