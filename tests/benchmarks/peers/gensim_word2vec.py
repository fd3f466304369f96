"""gensim's word2vec, with its defaults but for the size and the window. Usage: gensim_word2vec.py TEXT"""

import sys

from gensim.models import Word2Vec

Word2Vec(corpus_file=sys.argv[1], vector_size=300, window=5, min_count=5, workers=1)
