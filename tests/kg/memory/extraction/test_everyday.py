"""What people write in team and family chats, as they write it."""

from datetime import UTC, datetime

import pytest

from kg.language import load_languages
from kg.memory.extraction import extract

LANGUAGES = load_languages()
WEDNESDAY = datetime(2026, 3, 4, 14, tzinfo=UTC)

# Each line is a message, and the kind and value of each statement in it.
STATED = """
Keep in mind that the rent is due on 3 January | fact on 3 January
call me Sam | name Sam
hi all, my name's priya | name priya
everyone calls me Jo | name Jo
I'm the new PM | role new PM
hey, im a nurse at St Mary's | role nurse | employer St Mary's
I got promoted to senior engineer! | role senior engineer
I'm head of design at Fernway | role head of design | employer Fernway
I joined Fernway as a data analyst | role data analyst | employer Fernway
I'm retired | role retired
i work at fernway | employer fernway
I started at Fernway last week | employer Fernway
i quit my job at fernway | employer fernway
i moved to ghent | home ghent
just moved to ghent btw | home ghent
we moved to lisbon last year | home lisbon
im based in leeds | home leeds
Ana and I live in Porto | home Porto
btw im vegan | health vegan
I've been vegetarian for ten years | health vegetarian
fyi ben is allergic to nuts | health nuts
Ben's allergic to shellfish | health shellfish
my daughter is lactose intolerant | health lactose intolerant
i cant have dairy | health dairy
I don't eat pork | health pork
ugh, sprained my ankle on the stairs | health my ankle
I use a wheelchair | health a wheelchair
I keep kosher | health kosher
big fan of thai food | like thai food
I'm a huge Arsenal fan | like Arsenal
i'm really into bouldering lately | like bouldering
I've always been interested in maps | like maps
green's my fave | like green
that's why I love cycling | like cycling
can't wait. i love trips with friends and family | like trips with friends
I like films that make me think | like films that make me think
not a fan of olives | dislike olives
i hate early meetings | dislike early meetings
I'm not really into board games | dislike board games
my birthday is 3 May | belonging 3 May
my bday's on the 3rd of may | belonging on the 3rd of may
we got a puppy named Miso | belonging Miso
i have 2 kids | belonging kids
I drive a Volvo | belonging Volvo
I have a ThinkPad T14 | belonging ThinkPad T14
just bought a cargo bike | belonging cargo bike
loving my new espresso grinder and my new laptop | belonging laptop
I sold my car | belonging car
I'm off on Friday | plan off
im ooo next week | plan ooo
I'll be in Berlin on Thursday | plan in Berlin
I have a dentist appointment tomorrow | plan a dentist appointment
we're flying to Rome in June | plan Rome in June
gonna repaint the kitchen this weekend | plan repaint the kitchen
We're getting married next summer | plan married
Ben will send the deck by Friday | commitment send the deck
ben will send the deck by friday | commitment send the deck
Ben'll book the venue | commitment book the venue
Ben to send the deck by Friday | commitment send the deck
I can pick up the kids tomorrow | commitment pick up the kids
ok ill bring the salad | commitment bring the salad
I'll have the draft ready by Monday | commitment the draft ready
we're going with Postgres | decision Postgres
ok going with the blue one for the logo | decision the blue one
ok let's do Tuesday then | decision Tuesday
lets say 3pm | decision 3pm
let's meet on Friday at 10 | decision meet on Friday at 10
pizza it is | decision pizza
the wifi password is swordfish | fact swordfish
standup moved to 10:30 | fact 10:30
btw the offsite is on 12 June | fact on 12 June
the car keys are in the blue bowl | fact the blue bowl
I play the cello | activity the cello
I'm learning Portuguese | activity Portuguese
I got married last week | activity married
As I said, I live in Porto. | home Porto
Just so you know I'm allergic to bees | health bees
I've just moved to a new flat in Hackney | home Hackney
I live at 12 Baker Street | home 12 Baker Street
I live in Milan, I don't live in Rome | home Milan | home Rome
I changed jobs and now work at Globex. | employer Globex
I used to work at Acme, now I'm at Globex | employer Acme | employer Globex
I got a new job at Initech as a tester | role tester | employer Initech
I work remotely for Shopify | employer Shopify
Today is my first day at Globex | employer Globex
I'm Sam, a designer from Leeds | name Sam | role designer
I prefer to be called Sam | name Sam
I love hiking and hate running | like hiking | dislike running
I prefer Python to Java | like Python
I prefer not to fly | like fly
hate mondays lol | dislike mondays
cilantro is disgusting | dislike cilantro
I don't eat fish or meat | health fish | health meat
I have an allergy to penicillin | health penicillin
I quit smoking | health smoking
I have two cats and a dog | belonging cats | belonging dog
I have a golden retriever called Max | belonging Max
Ana's birthday is 3 May | belonging 3 May
my pronouns are she/her | belonging she/her
Next month I'm hosting a quiz | plan a quiz
I have to renew my passport by June | plan renew my passport
I won't be in tomorrow | plan in
will send the deck tomorrow | commitment send the deck
Let me send the invoice tomorrow | commitment send the invoice
Action item: Ben to update the docs | commitment update the docs
After discussion we decided to use Kafka | decision Kafka
The team decided to drop IE support | decision drop IE support
We moved to Postgres | decision Postgres
The standup is at nine. | fact at nine
I'm on Ubuntu 22.04 | activity Ubuntu 22.04
I'm hooked on this puzzle game called Tetris | like Tetris
Sam and I love cycling along this old canal | like cycling along this old canal
Love baking bread on Sundays | like baking bread on Sundays
Two of my favorites are Dune and Emma | like Dune | like Emma
I've been thinking about buying a kayak | plan buying a kayak
Tomorrow is my day off | plan day off
Got a new laptop | belonging new laptop
I came down with the flu | health the flu
I don't have pets | belonging pets
I bought a lot of garden chairs | belonging garden chairs
I'm using a Mac and am flying to Rome this week | belonging Mac | plan Rome
My son fell and hurt his ankle | health his ankle
I had knee surgery last week | health knee surgery
two of my hobbies: chess and baking | like chess | like baking
Skiing is a winter activity I enjoy | like Skiing
Thinking of trying pottery | plan trying pottery
Wie gesagt, ich wohne in Leipzig. | home Leipzig
Hallo, ich bin Lena und arbeite bei Siemens | name Lena | employer Siemens
Ich bin von Beruf Tischler | role Tischler
Ich bin umgezogen und wohne jetzt in Hamburg | home Hamburg
Pizza mag ich nicht | dislike Pizza
Ich finde Jazz super | like Jazz
Ich darf kein Gluten essen | health Gluten
Ich habe einen Hund, er heißt Bello | belonging Bello
Nächste Woche bin ich im Urlaub | plan im Urlaub
Ich bin vom 3. bis 10. Mai im Urlaub | plan im Urlaub
Bis Freitag schicke ich den Bericht | commitment den Bericht
Wir steigen auf MySQL um | decision MySQL
Das Standup ist um neun | fact um neun
nennt mich Sam | name Sam
hallo, ich bin die Lena | name Lena
ich bin der neue Projektleiter | role Projektleiter
bin jetzt lehrerin | role lehrerin
ich arbeite seit mai bei fernway | employer fernway
hab bei Fernway angefangen | employer Fernway
bin nach gent gezogen | home gent
wir wohnen jetzt in leipzig | home leipzig
übrigens bin ich vegan | health vegan
ich esse kein fleisch | health fleisch
mein Sohn hat eine Nussallergie | health Nussallergie
hab mir den Fuß gebrochen | health Fuß
ich steh total auf sushi | like sushi
ich gehe gern wandern | like wandern
ich hasse rosenkohl | dislike rosenkohl
ich esse nicht gern Fisch | dislike Fisch
mein Geburtstag ist am 3. Mai | belonging am 3. Mai
ich hab am 3. Mai Geburtstag | belonging am 3. Mai
wir haben zwei katzen | belonging katzen
hab mir ein Lastenrad gekauft | belonging Lastenrad
ich bin nächste Woche im Urlaub | plan im Urlaub
wir fliegen im Juni nach Rom | plan Rom
ich hab morgen einen Zahnarzttermin | plan einen Zahnarzttermin
Ben schickt die Folien bis Freitag | commitment die Folien
ich hol morgen die Kinder ab | commitment die Kinder ab
ich bringe den Salat mit | commitment den Salat mit
ok dann nehmen wir Postgres | decision Postgres
dann machen wir Dienstag | decision Dienstag
wir bleiben bei Postgres | decision Postgres
das wlan-passwort ist schwertfisch | fact schwertfisch
das Meeting ist auf Freitag verschoben | fact Freitag
der Schlüssel liegt unter der Matte | fact der Matte
"""
NOT_STATED = """
we moved to slack
We moved to Notion
i moved to the couch
i moved to ubuntu
I moved to Tuesday
I started at 9
I have a script for that
I have a printer problem
I have a car appointment
i have no dog
I have Ubuntu 22.04
I installed the package
I took a look
I'm using the other cable
I'm a big fan
I like the energy
I love it
I'm off
I'm in
I'm not vegan enough to care, or am I?
I can send the deck
I can't pick up the kids tomorrow
it will send the mail tomorrow
who will send the deck by Friday
nobody will send the deck by Friday
remember to send the deck by Friday
Need to send the deck by Friday
going to bed is hard
gonna be a long day
we're going with the flow
let's do it
let's say I live in Rome
let's do Tuesday or Wednesday
yes it is
there it is
the password is wrong
the wifi password is expired
the wifi password is [secret]
the meeting is boring
is the standup at 10?
my laptop is slow
my birthday was great
I pulled my hand away
I took my kids to the zoo
I left Ben a note
I left London
I joined Ana for lunch
I'm at Starbucks now
I want to quit and move to Spain
I know a guy and he lives in Spain
Once I work at Google, I will buy a car
In my novel, I live in Paris
I live in Paris. Just kidding
I live in Paris... not
oh great, I love Mondays 🙄
Example: I live in Paris
She goes, I live in Paris
Everyone believes I live in Paris
I'm not sure I like jazz
Here is the email: Hi, I am Bob and I work at Acme.
I'm going to bed
Love you all
Will Smith is great
My cat Miso died last week
The weather is nice today
Ben glaubt, ich arbeite bei Bosch
Sagen wir, ich wohne in Rom
Ich wohne in Rom. Nur Spaß!
Ich bin Schuld
Wir nehmen den Bus
I have lost my phone
I'm running git --version
We have server issues
ich hab eine Frage
ich habe einen Fehler gemacht
ich habe einen Termin verpasst
ich bin müde
ich bin der Meinung
ich bin nach Hause gezogen worden?
ich gehe nicht gern allein, oder?
dann machen wir das
wir bleiben bei dir
das passwort ist falsch
ich hol morgen die Kinder nicht ab
vielleicht fliegen wir im Juni nach Rom
"""


def statements(text):
    return extract(text, speaker="Noor", time=WEDNESDAY, languages=LANGUAGES).statements


@pytest.mark.parametrize("line", STATED.strip().splitlines())
def test_everyday_wording_is_understood(line):
    text, *expected = line.split(" | ")
    assert [f"{each.kind} {each.value}" for each in statements(text)] == expected


@pytest.mark.parametrize("text", NOT_STATED.strip().splitlines())
def test_wording_that_only_resembles_a_statement_gives_none(text):
    assert statements(text) == ()


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("the standup is at 9", "standup moved to 10:30"),
        ("I have a car", "I sold my car"),
        ("we got a dog named Miso", "walking my dog Miso"),
        ("das Meeting ist am Montag", "das Meeting ist auf Freitag verschoben"),
    ],
)
def test_two_wordings_of_one_point_share_a_slot(earlier, later):
    (first,), (second,) = statements(earlier), statements(later)
    assert (first.subject, first.slot) == (second.subject, second.slot)
