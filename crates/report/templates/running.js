// The run renews this file, so the page loads itself again, unless the reader is using it.
const running = document.querySelector("#running");

function tellAge() {
  const seconds = Math.max(0, Math.round(Date.now() / 1000 - running.dataset.time));
  running.lastChild.textContent =
    seconds < 600
      ? `Renewed ${seconds} s ago.`
      : `Not renewed for ${Math.round(seconds / 60)} minutes: the games are long, or the run was killed.`;
}

tellAge();
setInterval(tellAge, 1000);
setInterval(() => {
  if (getSelection().isCollapsed && !document.activeElement.matches("input")) location.reload();
}, 4000);
