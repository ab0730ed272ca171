<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="tiny" label="A tiny wordnet" language="en" email="" license="MIT" version="1">
    <LexicalEntry id="tiny-mouse-n">
      <Lemma writtenForm="mouse" partOfSpeech="n"/>
      <Form writtenForm="mice"/>
      <Sense id="tiny-mouse__1.05.00.." synset="tiny-1">
        <SenseRelation relType="derivation" target="tiny-mousy"/>
      </Sense>
      <Sense id="tiny-mouse-2" synset="tiny-2" dc:identifier="mouse%1:06:00::"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-pointer-n">
      <Lemma writtenForm="pointing device" partOfSpeech="n"/>
      <Sense id="tiny-pointer" synset="tiny-2"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-rodent-n">
      <Lemma writtenForm="rodent" partOfSpeech="n"/>
      <Sense id="tiny-rodent" synset="tiny-3"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-mousy-s">
      <Lemma writtenForm="mousy" partOfSpeech="s"/>
      <Sense id="tiny-mousy" synset="tiny-4"/>
    </LexicalEntry>
    <LexicalEntry id="tiny-under-p">
      <Lemma writtenForm="under" partOfSpeech="p"/>
      <Sense id="tiny-under" synset="tiny-5"/>
    </LexicalEntry>
    <Synset id="tiny-1" ili="" partOfSpeech="n" lexfile="noun.animal">
      <Definition>a small animal with a long tail that nibbles cheese</Definition>
      <SynsetRelation relType="hypernym" target="tiny-3"/>
      <SynsetRelation relType="also" target="tiny-6"/>
      <Example>"a mouse ran under the door"</Example>
    </Synset>
    <Synset id="tiny-2" ili="" partOfSpeech="n" members="tiny-pointer tiny-mouse-2">
      <Definition>a thing that is slid over a desk to move a cursor</Definition>
    </Synset>
    <Synset id="tiny-3" ili="" partOfSpeech="n">
      <Definition>an animal that gnaws</Definition>
    </Synset>
    <Synset id="tiny-4" ili="" partOfSpeech="s">
      <Definition>quiet and shy</Definition>
    </Synset>
    <Synset id="tiny-5" ili="" partOfSpeech="p">
      <Definition>lower than</Definition>
    </Synset>
    <Synset id="tiny-6" ili="" partOfSpeech="n">
      <Definition>a meaning that has no word</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
