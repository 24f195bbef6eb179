/**
 * What a user said, and a later question about it in other words. A model wrote both. The weights of
 * recall were chosen on the pairs at even places, and figures come from the others.
 */
export const PARAPHRASES: [said: string, asked: string][] = [
  [
    'I am allergic to peanuts, so please keep that in mind for the meal.',
    'Is there any food that the passenger must avoid?',
  ],
  [
    'My mother uses a wheelchair and cannot manage stairs.',
    'Does anyone in the party need mobility assistance?',
  ],
  ['We are bringing our beagle along in a soft carrier.', 'Is the customer travelling with a pet?'],
  ['I get terribly sick when I sit near the tail.', 'Why does she dislike the back of the plane?'],
  [
    'The trip is for my sister’s wedding, so I cannot be late.',
    'What is the occasion for the journey?',
  ],
  [
    'My employer reimburses up to 900 dollars and no more.',
    'What is the company’s spending limit?',
  ],
  ['Please never ring me before ten, as I work nights.', 'When is a good time to phone him?'],
  ['My passport runs out at the end of August.', 'When does the travel document expire?'],
  [
    'I am 31 weeks pregnant and have a letter from my midwife.',
    'Is the traveller expecting a baby?',
  ],
  [
    'Last time you lost my suitcase in Denver for five days.',
    'Has there been trouble with missing luggage before?',
  ],
  [
    'I will have a cello with me, which cannot go in the hold.',
    'Is she carrying a musical instrument?',
  ],
  ['My son is nine and will be flying by himself.', 'Is there an unaccompanied minor?'],
  [
    'I changed my surname to Okafor after I married.',
    'Why does the name differ from the one on file?',
  ],
  [
    'I need to keep my insulin cold during the journey.',
    'Does any medicine have to be refrigerated?',
  ],
  ['We are staying at the Harbour Inn for three nights.', 'Which hotel did they book?'],
  ['My brother will pick me up, so I need no taxi.', 'How is he getting home from the airport?'],
  [
    'I am hard of hearing, so text messages suit me better.',
    'What is the best way to contact this customer?',
  ],
  ['I served in the navy for twelve years.', 'Could she qualify for a veteran’s discount?'],
  ['Somebody stole my wallet on Tuesday and I froze the Visa.', 'Why was the card blocked?'],
  ['I do not eat meat, fish, eggs or dairy.', 'Should we order a vegan meal?'],
  ['I am two metres tall and my knees never fit.', 'Why does he want extra legroom?'],
  [
    'I am giving the keynote at a cardiology congress on Friday.',
    'Which conference is she speaking at?',
  ],
  [
    'We will have two pairs of skis and a snowboard.',
    'What winter sports equipment are they checking in?',
  ],
  ['Thunderstorms terrify me, and I panic in turbulence.', 'Is the passenger afraid of flying?'],
  ['My grandfather passed away and the burial is on Monday.', 'Is this trip for a funeral?'],
  ['Send the invoice to our accounts office in Leeds.', 'Where should the bill go?'],
  ['My father speaks only Cantonese.', 'Will an interpreter be needed?'],
  ['I have left my car in the long-stay garage until the 20th.', 'Where did he park?'],
  ['I must be online in the air to finish a report.', 'Does she need wifi on board?'],
  [
    'It is our honeymoon, so we would love to sit together.',
    'Are the two passengers newly married?',
  ],
  [
    'I had knee surgery last month and there is a metal plate in my leg.',
    'Might an implant set off the security scanner?',
  ],
  [
    'I refuse to change planes in Chicago ever again.',
    'Which airport should be avoided for a layover?',
  ],
  [
    'The cruise ship sails at four, whether we are there or not.',
    'By when must they reach the port?',
  ],
  ['I am a student and money is very tight this term.', 'Why does he want the cheapest fare?'],
  [
    'Our twins are eight months old and we have a double pram.',
    'Are they bringing a stroller for infants?',
  ],
  [
    'I left my laptop in the seat pocket on the way out.',
    'Did the customer forget a computer on the plane?',
  ],
  [
    'I observe the Sabbath, so nothing from Friday dusk to Saturday night.',
    'Are there religious limits on when he can travel?',
  ],
  [
    'My assistant Priya may make changes on my behalf.',
    'Who else is authorised to modify the booking?',
  ],
  [
    'If this is not sorted out today I will call my lawyer.',
    'Did the customer threaten legal action?',
  ],
  ['I am moving abroad for good, hence the one-way ticket.', 'Why is there no return flight?'],
  ['I am running the marathon on Sunday morning.', 'Which race is she taking part in?'],
  [
    'I sleep with a breathing machine that needs a socket.',
    'Does he need power for a medical device?',
  ],
  ['The embassy has not yet sent back my visa.', 'Is the entry permit still pending?'],
  ['I turn sixty on the day that we land.', 'Does anybody have a birthday during the trip?'],
  ['I am taking six bottles of Rioja home as presents.', 'Is there any wine in the baggage?'],
  ['Our daughter is autistic and crowds overwhelm her.', 'Why did the family ask to board early?'],
  ['I was charged twice for the same ticket in March.', 'Was there a duplicate payment?'],
  [
    'I have a job interview an hour after we touch down.',
    'Why is she so worried about a delay on arrival?',
  ],
];
