// The page's buttons and messages.

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

export function say(news: string | Error): void {
  // Vite serves a file from outside its root under /@fs.
  element('news').textContent = news instanceof Error ? news.message.replaceAll('/@fs/', '/') : news;
  element('news').className = news instanceof Error ? 'error' : '';
}

/** Does some work with the controls greyed out, and shows what goes wrong. */
export function attempt(work: () => unknown): void {
  document.body.ariaBusy = 'true';
  new Promise((resolve) => {
    resolve(work());
  })
    .catch((error: unknown) => {
      say(error instanceof Error ? error : new Error(String(error)));
    })
    .finally(() => (document.body.ariaBusy = 'false'));
}

/** Fills an element with buttons of which one is pressed. */
export function offer(id: string, names: readonly string[], chosen: string | undefined, choose: (name: string) => unknown): void {
  const buttons = names.map((name) => {
    const button = Object.assign(document.createElement('button'), { textContent: name, ariaPressed: String(name === chosen) });
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      attempt(() => choose(name));
    };
    return button;
  });
  element(id).replaceChildren(...buttons);
}

export function onClick(id: string, act: () => unknown): void {
  element(id).onclick = () => {
    if (element(id).ariaPressed) element(id).ariaPressed = String(!isOn(id));
    attempt(act);
  };
}

export function isOn(id: string): boolean {
  return element(id).ariaPressed === 'true';
}

export function onFiles(open: (files: File[]) => unknown): void {
  const take = (files: FileList | null | undefined) => {
    const chosen = [...(files ?? [])];
    attempt(() => open(chosen));
  };
  element('open').onchange = ({ target }) => {
    const input = target as HTMLInputElement;
    take(input.files);
    input.value = '';
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') take(event.dataTransfer?.files);
    });
  }
}
