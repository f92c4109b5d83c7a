# Common words of languages in Latin script. They keep a Spanish "no" or a Dutch "is" from passing for English.
# A line counts only while its language has no `stop_words` of its own.
da: jeg og ikke
id: yang saya
it: sono che della il di
nl: ik het een niet jij zijn voor
pl: się jest
sv: jag och är inte
tr: bir
