import type { VNode } from 'preact';
import { Logo } from '../parts/icons';
import { Problem } from '../parts/states';

export function SignIn({
  refusal,
  onKey,
}: {
  refusal: string | undefined;
  onKey: (key: string) => void;
}): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = new FormData(event.target as HTMLFormElement).get('key') as string;
    onKey(typed.trim().replace(/^bearer\s+/i, ''));
  };
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={submit}>
        <Logo />
        <p class="muted">This gateway asks for a key. You will see what that key may see.</p>
        {refusal && <Problem>{refusal}</Problem>}
        <label class="field">
          <span>API key or token</span>
          <input
            name="key"
            type="password"
            autocomplete="off"
            pattern="[ -~]+"
            title="A key holds only ASCII letters, digits and punctuation."
            required
            autofocus
          />
        </label>
        <button class="primary">Sign in</button>
      </form>
    </main>
  );
}
