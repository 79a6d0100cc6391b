// The server keeps UTC. This field tells it in which time zone to date a recap or a journal.
export function start(field) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
