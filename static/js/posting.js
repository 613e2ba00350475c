// Sends a form's worth of values to the hall from a script.

/** Resolves to the answer, and rejects if none came or it was a refusal. */
export async function post(path, values = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ...values, csrfmiddlewaretoken: token });
  const response = await fetch(path, { method: "POST", body, redirect: "error" });
  if (!response.ok) throw response;
  return response;
}
