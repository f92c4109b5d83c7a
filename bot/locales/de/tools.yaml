offer_tool: |-
  Um weiterzumachen, würde ich **{tool}** auf {server} aufrufen und genau dies senden:

  {arguments}

  Sag `{at}confirm`, wenn ich darf, oder `{at}cancel`.
tool_confirmed: Ich rufe {tool} auf {server} auf.
tool_unseen: Diesen Aufruf habe ich dir noch nicht gezeigt. Bestätige ihn, sobald du ihn gelesen hast.
tool_withdrawn: Dieser Aufruf beruhte auf etwas, das inzwischen vergessen ist, also lasse ich ihn. Frag mich noch einmal.
tool_done: "*{tool} auf {server} ist gelaufen.*"
tool_failed: "*{tool} auf {server} hat einen Fehler gemeldet.*"
tool_unsent: "*{tool} auf {server} wurde nicht ausgeführt: {cause}.*"
tool_unknown: "*Ich weiß nicht, ob {tool} auf {server} gewirkt hat: {cause}. Ich wiederhole es nicht; bitte sieh dort nach.*"
tool_server_down: "*Die Werkzeuge von {server} erreiche ich gerade nicht.*"
alert_tool_server: "Der Werkzeugserver {server} ließ sich nicht starten: {cause}. Ich versuche es weiter. `kith doctor` sagt mehr."
status_tools: "Werkzeuge von {name}: {state}"
tools_running: laufen
tools_starting: starten
tools_idle: noch nicht gebraucht
tools_failing: "gestört ({cause})"
why_call: "{tool} auf {server}: {state} {arguments}"
call_approved: wartet
call_running: läuft
call_done: erledigt
call_failed: Fehler
call_unsent: nicht ausgeführt
call_unknown: Ausgang unbekannt
about_websearch: Erlaube oder verbiete mir die Websuche für diesen Chat.
websearch_is_on: Hier darf ich im Web suchen. `{at}websearch off` beendet das.
websearch_is_off: Hier suche ich nicht im Web. Ein Owner kann es mit `{at}websearch on` erlauben.
websearch_announced: >-
  Ab jetzt darf ich im Web suchen, um euch zu antworten. Wörter aus euren Fragen und aus dem, woran ich mich dazu
  erinnere, können in diese Suchen eingehen, die {providers} ausführt. Ein Owner beendet das mit `{at}websearch off`.
websearch_needs_provider: Nur Claude und Gemini können im Web suchen, und keines von beiden ist eingerichtet.
web_sources: "Aus dem Web: {links}"
web_not_searched: "*Das Modell, das geantwortet hat, kann nicht im Web suchen.*"
