// The section in sight

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    document.querySelector(`nav [href="#${target.id}"]`).toggleAttribute("aria-current", isIntersecting);
  }
}, { rootMargin: "-25% 0px -74% 0px" });
all("section").forEach((section) => watcher.observe(section));
